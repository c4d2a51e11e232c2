fabriclab: 1
name: A ring of Ethernet switches
devices:
  web: { model: ideal-host }
  sw1: { model: ideal-converged-switch }
  sw2: { model: ideal-converged-switch }
  sw3: { model: ideal-converged-switch }
  filer: { model: ideal-array }
links:
  - { ends: [web:p0, sw1:e1/1], gbps: 1 }
  - { ends: [sw1:e1/2, sw2:e1/1], gbps: 25 }
  - { ends: [sw2:e1/2, sw3:e1/1], gbps: 40 }
  - { ends: [sw3:e1/2, sw1:e1/3], gbps: 100 }
  - { ends: [filer:p0, sw3:e1/3], gbps: 10 }
lan:
  backup: { from: web:p0, to: filer:p0, mbPerSec: 50 }
