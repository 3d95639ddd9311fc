# nothing yet
ingress: {}
