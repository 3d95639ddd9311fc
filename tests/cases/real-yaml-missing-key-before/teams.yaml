defaults: &defaults
  privacy: closed
teams:
  platform:
    <<: *defaults
    members: [ana, bo]
  bots:
    <<: *defaults
