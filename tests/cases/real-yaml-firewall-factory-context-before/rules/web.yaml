ingress:
  allow-web:
    sources: [office, nat, 192.168.0.0/16]
    ports: [80, 443]
  allow-ssh:
    sources: [office]
    disabled: yes
