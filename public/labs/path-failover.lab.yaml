fabriclab: 1
name: Paths and failover
description: >-
  Two fabrics, two controllers and four paths to each volume. Pull a cable, fail a switch or take over a
  controller, and no I/O fails.
guide:
  - title: Read the paths
    text: >-
      Select a volume. Paths through the node that owns it are optimized and share the traffic. The others are
      non-optimized for SCSI (ALUA) and inaccessible for NVMe (ANA).
  - title: Pull a cable
    text: >-
      Right-click a link of db1 and pull its cable. NVMe moves to the other fabric at once. SCSI commands that
      were on the dead path wait 5 s for it, as dm-multipath's do, and then move too.
  - title: Pay for a longer path
    text: >-
      Plug it in again, and pull both cables of node 1 (ports n1-2a and n1-2b). After the same wait the LUN carries
      on through node 2, and each I/O now pays for the hop between the nodes.
  - title: Take over a controller
    text: >-
      Press Esc: the overview lists the faults. Plug both cables in, right-click the array and take over node 2.
      Its namespace pauses, and then node 1's paths become optimized. Give it back, and they swap again.
devices:
  db1: { model: linux-host }
  mds-a: { model: cisco-mds-9132t, domain: 10 }
  mds-b: { model: cisco-mds-9132t, domain: 20 }
  aff: { model: netapp-aff-a700s }
links:
  - { ends: [db1:p0, mds-a:fc1/1] }
  - { ends: [db1:p1, mds-b:fc1/1] }
  - { ends: [aff:n1-2a, mds-a:fc1/9] }
  - { ends: [aff:n1-2b, mds-b:fc1/9] }
  - { ends: [aff:n2-2a, mds-a:fc1/10] }
  - { ends: [aff:n2-2b, mds-b:fc1/10] }
zones:
  db1_aff_a: [db1:p0, aff:n1-2a, aff:n2-2a]
  db1_aff_b: [db1:p1, aff:n1-2b, aff:n2-2b]
volumes:
  lun1: { array: aff, protocol: fcp, gib: 200, hosts: [db1], node: 1 }
  ns1: { array: aff, protocol: nvme-fc, gib: 200, hosts: [db1], node: 2 }
workloads:
  scsi-io: { host: db1, volume: lun1, blockBytes: 8192, readPercent: 80, randomPercent: 100, outstanding: 4 }
  nvme-io: { host: db1, volume: ns1, blockBytes: 8192, readPercent: 80, randomPercent: 100, outstanding: 4 }
