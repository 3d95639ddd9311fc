# Takes the default parent.
services:
  - compute
