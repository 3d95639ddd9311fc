output "result" {
  value = data.null_data_source.absent.outputs
}
