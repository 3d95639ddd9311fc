parent: teams
services: [compute, storage]
owners:
  - automation
  - group:finance@example.com
