fabriclab: 1
name: Two mistakes
devices:
  db1: { model: ideal-host }
  sw1: { model: ideal-switch }
links:
  - { ends: [db1:p9, sw1:0] }
  - { ends: [db1:p0, sw2:0] }
