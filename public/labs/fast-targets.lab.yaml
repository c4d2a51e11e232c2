fabriclab: 1
name: One server, fast targets
description: >-
  An assumed test bed for Emulex's figures in the Demartek NVMe report, which describes none. With targets this
  quick, the cost of each command is all that is left.
guide:
  - title: Compare the two
    text: >-
      One target is read over FCP and another over NVMe/FC, eight I/Os at a time. Select the server to see what
      each costs its CPU.
  - title: Reach a million
    text: >-
      Start more workloads of one protocol, and raise their outstanding I/Os to 64. NVMe/FC needs fewer targets.
      That follows from the costs that this lab assumes for them.
devices:
  server: { model: linux-host, cores: 48 }
  g620: { model: brocade-g620 }
  ram1: &target { model: ideal-array, serviceUs: 20, cores: 2, scsiCpuUs: 10, nvmeCpuUs: 5, variationPercent: 30 }
  ram2: *target
  ram3: *target
  ram4: *target
  ram5: *target
  ram6: *target
links:
  - { ends: [server:p0, g620:0] }
  - { ends: [server:p1, g620:1] }
  - { ends: [ram1:p0, g620:8] }
  - { ends: [ram2:p0, g620:9] }
  - { ends: [ram3:p0, g620:10] }
  - { ends: [ram4:p0, g620:11] }
  - { ends: [ram5:p0, g620:12] }
  - { ends: [ram6:p0, g620:13] }
zones:
  server_p0: [server:p0, ram1:p0, ram2:p0, ram3:p0, ram4:p0, ram5:p0, ram6:p0]
  server_p1: [server:p1, ram1:p0, ram2:p0, ram3:p0, ram4:p0, ram5:p0, ram6:p0]
volumes:
  lun1: { array: ram1, protocol: fcp, gib: 10, hosts: [server] }
  lun2: { array: ram2, protocol: fcp, gib: 10, hosts: [server] }
  lun3: { array: ram3, protocol: fcp, gib: 10, hosts: [server] }
  lun4: { array: ram4, protocol: fcp, gib: 10, hosts: [server] }
  lun5: { array: ram5, protocol: fcp, gib: 10, hosts: [server] }
  lun6: { array: ram6, protocol: fcp, gib: 10, hosts: [server] }
  ns1: { array: ram1, protocol: nvme-fc, gib: 10, hosts: [server] }
  ns2: { array: ram2, protocol: nvme-fc, gib: 10, hosts: [server] }
  ns3: { array: ram3, protocol: nvme-fc, gib: 10, hosts: [server] }
  ns4: { array: ram4, protocol: nvme-fc, gib: 10, hosts: [server] }
  ns5: { array: ram5, protocol: nvme-fc, gib: 10, hosts: [server] }
  ns6: { array: ram6, protocol: nvme-fc, gib: 10, hosts: [server] }
workloads:
  fcp1: { host: server, volume: lun1, outstanding: 8 }
  fcp2: { host: server, volume: lun2, outstanding: 8, running: false }
  fcp3: { host: server, volume: lun3, outstanding: 8, running: false }
  fcp4: { host: server, volume: lun4, outstanding: 8, running: false }
  fcp5: { host: server, volume: lun5, outstanding: 8, running: false }
  fcp6: { host: server, volume: lun6, outstanding: 8, running: false }
  nvme1: { host: server, volume: ns1, outstanding: 8, running: false }
  nvme2: { host: server, volume: ns2, outstanding: 8 }
  nvme3: { host: server, volume: ns3, outstanding: 8, running: false }
  nvme4: { host: server, volume: ns4, outstanding: 8, running: false }
  nvme5: { host: server, volume: ns5, outstanding: 8, running: false }
  nvme6: { host: server, volume: ns6, outstanding: 8, running: false }
