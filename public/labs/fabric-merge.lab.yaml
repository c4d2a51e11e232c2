fabriclab: 1
name: Merge two fabrics
description: >-
  Two working fabrics have just been cabled together, and the ISL has segmented. Two conflicts stand in the way,
  one behind the other.
guide:
  - title: Read the reason
    text: >-
      Each side runs its own I/O, but app1 cannot reach the array on the other side. Select the ISL: both
      switches insist on domain ID 1.
  - title: Change a domain ID
    text: >-
      Select west and, below its faceplate, set the configured domain to 2. Its ports drop and log in again with
      new addresses, so a real site does this in a maintenance window. Select the ISL: it has tried again, and
      segmented for another reason.
  - title: Make the zoning agree
    text: >-
      The two switches enforce different versions of prod_cfg. In Zoning, open Zones for east. Its app1_backup
      holds app1:p0, and west's does not. Remove that member and click Activate.
  - title: Reset the ISL
    text: A segmented link stays so until it is reset. Select it and click Reset link, and the fabrics merge.
  - title: Zone across it
    text: >-
      One zone database now serves both switches. Add app1:p0 to app1_backup again and activate it. The backup
      starts.
devices:
  app1: { model: linux-host }
  app2: { model: linux-host }
  east: { model: brocade-g620, domain: 1, insistentDomain: true }
  west: { model: brocade-g620, domain: 1, insistentDomain: true }
  flash: { model: ibm-flashsystem-9200 }
  vault: { model: ibm-flashsystem-9200 }
links:
  - { ends: [app1:p0, east:0] }
  - { ends: [flash:n1p1, east:8] }
  - { ends: [app2:p0, west:0] }
  - { ends: [vault:n1p1, west:8] }
  - { ends: [vault:n1p2, west:9] }
  - { ends: [east:47, west:47] }
zoning:
  - switches: [east]
    zones:
      app1_flash: [app1:p0, flash:n1p1]
      app2_vault: [app2:p0, vault:n1p1]
      app1_backup: [app1:p0, vault:n1p2]
    configs:
      prod_cfg: [app1_flash, app2_vault, app1_backup]
    effective: prod_cfg
  - switches: [west]
    zones:
      app1_flash: [app1:p0, flash:n1p1]
      app2_vault: [app2:p0, vault:n1p1]
      app1_backup: [vault:n1p2]
    configs:
      prod_cfg: [app1_flash, app2_vault, app1_backup]
    effective: prod_cfg
volumes:
  app1-data: { array: flash, protocol: fcp, gib: 100, hosts: [app1] }
  app2-data: { array: vault, protocol: nvme-fc, gib: 100, hosts: [app2] }
  backups: { array: vault, protocol: fcp, gib: 400, hosts: [app1] }
workloads:
  app1-io: { host: app1, volume: app1-data, blockBytes: 8192, readPercent: 70, randomPercent: 100, outstanding: 4 }
  app2-io: { host: app2, volume: app2-data, blockBytes: 8192, readPercent: 70, randomPercent: 100, outstanding: 2 }
  backup: { host: app1, volume: backups, blockBytes: 262144, readPercent: 0, randomPercent: 0, outstanding: 4, rateIops: 1600 }
