fabriclab: 1
name: Four hosts reading through one switch
description: The benchmark's traffic. reads.cc moves the same frames in ns-3.
devices:
  host0: { model: ideal-host }
  host1: { model: ideal-host }
  host2: { model: ideal-host }
  host3: { model: ideal-host }
  fabric: { model: ideal-switch }
  array: { model: ideal-array, serviceUs: 100 }
links:
  - { ends: [host0:p0, fabric:0], gbps: 32 }
  - { ends: [host1:p0, fabric:1], gbps: 32 }
  - { ends: [host2:p0, fabric:2], gbps: 32 }
  - { ends: [host3:p0, fabric:3], gbps: 32 }
  - { ends: [array:p0, fabric:4], gbps: 32 }
  - { ends: [array:p1, fabric:5], gbps: 32 }
  - { ends: [array:p2, fabric:6], gbps: 32 }
  - { ends: [array:p3, fabric:7], gbps: 32 }
zones:
  zone0: [host0:p0, array:p0]
  zone1: [host1:p0, array:p1]
  zone2: [host2:p0, array:p2]
  zone3: [host3:p0, array:p3]
volumes:
  lun0: { array: array, protocol: fcp, gib: 100, hosts: [host0] }
  lun1: { array: array, protocol: fcp, gib: 100, hosts: [host1] }
  lun2: { array: array, protocol: fcp, gib: 100, hosts: [host2] }
  lun3: { array: array, protocol: fcp, gib: 100, hosts: [host3] }
workloads:
  reads0: { host: host0, volume: lun0, blockBytes: 4096, readPercent: 100, outstanding: 32 }
  reads1: { host: host1, volume: lun1, blockBytes: 4096, readPercent: 100, outstanding: 32 }
  reads2: { host: host2, volume: lun2, blockBytes: 4096, readPercent: 100, outstanding: 32 }
  reads3: { host: host3, volume: lun3, blockBytes: 4096, readPercent: 100, outstanding: 32 }
