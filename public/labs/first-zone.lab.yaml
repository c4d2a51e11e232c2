fabriclab: 1
name: Your first zone
description: >-
  Two servers and an array are cabled and logged in, yet nothing moves. Zone them, and watch the traffic start.
guide:
  - title: See why it is idle
    text: >-
      Every port has logged in to the switch, but no zone is active, so the name server tells the servers of no
      target. Select a workload to read the reason.
  - title: Zone a server
    text: >-
      Open Zoning and click the cell where db1 meets an array port. The edit is pending: nothing changes until
      you activate it.
  - title: Activate
    text: >-
      The switch sends an RSCN, db1 asks the name server again, logs in to the array and finds its volume.
      Events lists each step.
  - title: Take it away
    text: Clear the cell and activate again. The path dies, and db1's I/O waits for it to return.
devices:
  db1: { model: linux-host }
  web1: { model: linux-host }
  sw1: { model: brocade-g620 }
  flash: { model: ibm-flashsystem-9200 }
links:
  - { ends: [db1:p0, sw1:0] }
  - { ends: [web1:p0, sw1:1], gbps: 16 }
  - { ends: [flash:n1p1, sw1:8] }
  - { ends: [flash:n2p1, sw1:9] }
volumes:
  db-data: { array: flash, protocol: fcp, gib: 500, hosts: [db1] }
  web-files: { array: flash, protocol: nvme-fc, gib: 200, hosts: [web1] }
workloads:
  oltp: { host: db1, volume: db-data, blockBytes: 8192, readPercent: 80, randomPercent: 100, outstanding: 8 }
  web:
    {
      host: web1,
      volume: web-files,
      blockBytes: 32768,
      readPercent: 95,
      randomPercent: 50,
      outstanding: 8,
      rateIops: 6000,
    }
