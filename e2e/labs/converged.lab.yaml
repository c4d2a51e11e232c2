fabriclab: 1
name: Datastores on Ethernet
devices:
  esx: { model: esxi-host }
  web: { model: linux-host }
  nexus: { model: cisco-nexus-5010 }
  fas: { model: netapp-fas3170 }
links:
  - { ends: [esx:e0, nexus:e1/1] }
  - { ends: [web:e0, nexus:e1/2] }
  - { ends: [fas:e1a, nexus:e1/9] }
volumes:
  share: { array: fas, protocol: smb, gib: 10, hosts: [esx] }
  lun: { array: fas, protocol: iscsi, gib: 10, hosts: [esx] }
  export: { array: fas, protocol: nfs, gib: 10, hosts: [esx] }
vms:
  db: { host: esx, datastore: lun, diskGib: 0.1 }
workloads:
  oltp: { vm: db, blockBytes: 8192, outstanding: 4, rateIops: 2000 }
lan:
  backup: { from: web:e0, to: esx:e0, mbPerSec: 200 }
