module "child" {
  source = "./child"
  disk = {
    size = 1
  }
}
