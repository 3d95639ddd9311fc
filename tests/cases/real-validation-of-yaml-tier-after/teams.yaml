- name: data
  country: "NO"
  budget: {amount: 100}
- name: web
  country: SE
