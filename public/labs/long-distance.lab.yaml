fabriclab: 1
name: Credits and distance
description: >-
  A 32G ISL crosses 50 km and carries an eighth of what it could, with no error anywhere. It has too few
  credits to keep the fibre full.
guide:
  - title: Do the arithmetic
    text: >-
      A credit takes 500 µs to make the round trip, and buys one frame of 2,048 bytes. So 100 credits carry about
      400 MB/s, whatever the link's speed. The far switch's port shows the rest of its time as zero-credit time.
  - title: Add credits
    text: >-
      Select the ISL and raise its credits. Throughput follows in proportion until about 810, which is 16 for each
      kilometre at 32G.
  - title: Try small blocks
    text: >-
      A credit buys a frame of any size. Go back to 100 credits, select the workload and set its block size to
      1 KiB. Every data frame is now half empty and has a response behind it, so the same credits carry a
      quarter as much.
devices:
  restore1: { model: linux-host }
  city: { model: brocade-g620, domain: 1 }
  vault: { model: brocade-g620, domain: 2 }
  flash: { model: ibm-flashsystem-9200 }
links:
  - { ends: [restore1:p0, city:0] }
  - { ends: [city:47, vault:47], gbps: 32, meters: 50000, credits: 100 }
  - { ends: [flash:n1p1, vault:0] }
zones:
  restore1_flash: [restore1:p0, flash:n1p1]
volumes:
  replica: { array: flash, protocol: nvme-fc, gib: 400, hosts: [restore1] }
workloads:
  restore: { host: restore1, volume: replica, blockBytes: 65536, readPercent: 100, randomPercent: 0, outstanding: 128 }
