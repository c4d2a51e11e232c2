fabriclab: 1
name: Two MDS switches
devices:
  db1: { model: linux-host }
  edge: { model: cisco-mds-9132t, domain: 1 }
  core: { model: cisco-mds-9132t, domain: 2 }
  aff: { model: netapp-aff-a700s }
links:
  - { ends: [db1:p0, edge:fc1/1] }
  - { ends: [edge:fc1/31, core:fc1/31], bundle: po1 }
  - { ends: [edge:fc1/32, core:fc1/32] }
  - { ends: [aff:n1-2a, core:fc1/1] }
zones:
  db1_aff: [db1:p0, aff:n1-2a]
volumes:
  lun1: { array: aff, protocol: fcp, gib: 10, hosts: [db1], node: 1 }
workloads:
  scan: { host: db1, volume: lun1, rateIops: 1000 }
alarms:
  busy: { metric: iops, when: above, threshold: 500 }
