module "db" {
  source = "./db"
  instances = {
    main    = { backup = { days = 7 } }
    scratch = {}
  }
}
