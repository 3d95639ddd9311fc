"""Fixes that follow a value across modules. Rules reach them through the API."""
