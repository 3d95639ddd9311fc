module "child" {
  source = "./child"
  disk = {
    size  = 1
    kind  = "ssd"
    spare = true
  }
}
