fabriclab: 1
name: Dual core-edge fabric
description: Eight hosts on two fabrics, each with an edge switch, an NPV edge and a core.
devices:
  host1: { model: ideal-host }
  host2: { model: ideal-host }
  host3: { model: ideal-host }
  host4: { model: ideal-host }
  host5: { model: ideal-host }
  host6: { model: ideal-host }
  host7: { model: ideal-host }
  host8: { model: ideal-host }
  edge-a: { model: ideal-switch }
  npv-a: { model: ideal-switch, npv: true }
  core-a: { model: ideal-switch }
  edge-b: { model: ideal-switch }
  npv-b: { model: ideal-switch, npv: true }
  core-b: { model: ideal-switch }
  flash1: { model: ideal-array }
  flash2: { model: ideal-array }
links:
  - { ends: [host1:p0, edge-a:1] }
  - { ends: [host2:p0, edge-a:2] }
  - { ends: [host3:p0, edge-a:3], gbps: 16 }
  - { ends: [host4:p0, edge-a:4], gbps: 8 }
  - { ends: [host5:p0, npv-a:5] }
  - { ends: [host6:p0, npv-a:6], gbps: 16 }
  - { ends: [host7:p0, npv-a:7] }
  - { ends: [host8:p0, core-a:8] }
  - { ends: [host1:p2, edge-a:9] }
  - { ends: [edge-a:40, core-a:40], bundle: trunk-a }
  - { ends: [edge-a:41, core-a:41], bundle: trunk-a }
  - { ends: [npv-a:42, core-a:42] }
  - { ends: [flash1:p0, core-a:20], gbps: 64 }
  - { ends: [flash2:p0, core-a:21], gbps: 64 }
  - { ends: [host1:p1, edge-b:1] }
  - { ends: [host2:p1, edge-b:2] }
  - { ends: [host3:p1, edge-b:3], gbps: 16 }
  - { ends: [host4:p1, edge-b:4], gbps: 8 }
  - { ends: [host5:p1, npv-b:5] }
  - { ends: [host6:p1, npv-b:6], gbps: 16 }
  - { ends: [host7:p1, npv-b:7] }
  - { ends: [host8:p1, core-b:8] }
  - { ends: [host1:p3, edge-b:9] }
  - { ends: [edge-b:40, core-b:40], bundle: trunk-b }
  - { ends: [edge-b:41, core-b:41], bundle: trunk-b }
  - { ends: [npv-b:42, core-b:42] }
  - { ends: [flash1:p1, core-b:20], gbps: 64 }
  - { ends: [flash2:p1, core-b:21], gbps: 64 }
zoning:
  - { switches: [core-a, edge-a], defaultZone: allow }
  - { switches: [core-b, edge-b], defaultZone: allow }
volumes:
  vol1: { array: flash1, protocol: fcp, gib: 100, hosts: [host1] }
  vol2: { array: flash1, protocol: nvme-fc, gib: 100, hosts: [host2] }
  vol3: { array: flash1, protocol: fcp, gib: 100, hosts: [host3] }
  vol4: { array: flash1, protocol: nvme-fc, gib: 100, hosts: [host4] }
  vol5: { array: flash2, protocol: fcp, gib: 100, hosts: [host5] }
  vol6: { array: flash2, protocol: nvme-fc, gib: 100, hosts: [host6] }
  vol7: { array: flash2, protocol: fcp, gib: 100, hosts: [host7] }
  vol8: { array: flash2, protocol: nvme-fc, gib: 100, hosts: [host8] }
workloads:
  app1: { host: host1, volume: vol1, blockBytes: 65536, readPercent: 70, outstanding: 4, rateIops: 500 }
  app2: { host: host2, volume: vol2, blockBytes: 65536, readPercent: 70, outstanding: 4, rateIops: 1000 }
  app3: { host: host3, volume: vol3, blockBytes: 65536, readPercent: 70, outstanding: 4, rateIops: 1500 }
  app4: { host: host4, volume: vol4, blockBytes: 65536, readPercent: 70, outstanding: 32 }
  app5: { host: host5, volume: vol5, blockBytes: 65536, readPercent: 70, outstanding: 4, rateIops: 2500 }
  app6: { host: host6, volume: vol6, blockBytes: 65536, readPercent: 70, outstanding: 4, rateIops: 3000 }
  app7: { host: host7, volume: vol7, blockBytes: 65536, readPercent: 70, outstanding: 4, rateIops: 3500 }
  app8: { host: host8, volume: vol8, blockBytes: 65536, readPercent: 70, outstanding: 4, rateIops: 4000 }
