fabriclab: 1
name: Slow drain across an ISL
description: >-
  One sick server returns its credits late. A database on another array port suffers for it, while a third
  server on the same ISL does not. Find out why, and quarantine the culprit.
guide:
  - title: See it spread
    text: >-
      At 2 s backup1 starts to empty its buffers at only 100 MB/s. Its frames back up through the edge switch
      and use up the credits of one virtual channel of the ISL.
  - title: See who is spared
    text: >-
      The switch picks one of four virtual channels by the destination's port. db1, on port 4, shares the channel
      of port 0 and suffers. web1, on port 1, has another and does not.
  - title: Quarantine it
    text: >-
      Click the alert, and turn on Quarantine in the inspector. The culprit's frames move to a low-priority
      channel with credits of its own, and db1 recovers although backup1 is as sick as before.
  - title: Stop it altogether
    text: >-
      Select backup1 and set its drain rate to 0. Frames outstay the 220 ms edge hold time and are discarded, and
      after 2 s without a credit the switch resets the link. The Congestion panel shows the discards, and Events
      the reset.
devices:
  backup1: { model: linux-host }
  web1: { model: linux-host }
  db1: { model: linux-host }
  edge: { model: brocade-g620, domain: 1 }
  core: { model: brocade-g620, domain: 2 }
  flash: { model: ibm-flashsystem-9200 }
links:
  - { ends: [backup1:p0, edge:0], gbps: 16 }
  - { ends: [web1:p0, edge:1], gbps: 16 }
  - { ends: [db1:p0, edge:4], gbps: 16 }
  - { ends: [edge:47, core:47] }
  - { ends: [flash:n1p1, core:0] }
  - { ends: [flash:n1p2, core:1] }
  - { ends: [flash:n2p1, core:2] }
zones:
  backup1_flash: [backup1:p0, flash:n1p1]
  web1_flash: [web1:p0, flash:n1p2]
  db1_flash: [db1:p0, flash:n2p1]
volumes:
  dumps: { array: flash, protocol: fcp, gib: 200, hosts: [backup1] }
  site: { array: flash, protocol: nvme-fc, gib: 100, hosts: [web1] }
  orders: { array: flash, protocol: fcp, gib: 100, hosts: [db1] }
workloads:
  backup: { host: backup1, volume: dumps, blockBytes: 262144, readPercent: 100, randomPercent: 0, outstanding: 16, rateIops: 1500 }
  web: { host: web1, volume: site, blockBytes: 32768, readPercent: 100, randomPercent: 50, outstanding: 16, rateIops: 9000 }
  oltp: { host: db1, volume: orders, blockBytes: 16384, readPercent: 90, randomPercent: 100, outstanding: 8 }
timeline:
  - { at: 2s, do: set-port, port: backup1:p0, drainMbPerSec: 100 }
