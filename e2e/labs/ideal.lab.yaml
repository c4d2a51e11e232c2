# Ideal devices, so that journeys can check the screen against arithmetic.
fabriclab: 1
name: One ideal path
devices:
  db1: { model: ideal-host }
  sw1: { model: ideal-switch }
  flash: { model: ideal-array, serviceUs: 1000 }
links:
  - { ends: [db1:p0, sw1:0] }
  - { ends: [flash:p0, sw1:1] }
zones:
  db1_flash: [db1:p0, flash:p0]
volumes:
  data: { array: flash, protocol: fcp, gib: 100, hosts: [db1] }
workloads:
  scan: { host: db1, volume: data, blockBytes: 4096, outstanding: 2 }
