a: [x, z]
b: {c: 1}
