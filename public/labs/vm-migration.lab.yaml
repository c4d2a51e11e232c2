fabriclab: 1
name: Migrate a VM to NVMe
description: >-
  The test bed of ESG's VMware report. Move a busy VM from a SCSI datastore to an NVMe one on the same array,
  with no downtime, and watch its throughput more than double.
guide:
  - title: Read the baseline
    text: >-
      VM21 keeps 64 small I/Os in flight to FCP200. Select the workload: half of each I/O's time is spent
      in the host, waiting for one of the LUN's 32 queue slots.
  - title: Migrate
    text: >-
      Select VM21, choose Migrate storage, and pick NVMe200. The copy crosses the same links and waits in the
      same queue as the guest, so the guest dips.
  - title: Compare
    text: >-
      After the switch-over, nothing waits in the host and each command costs the array less CPU. Those CPU
      costs are fitted to the report's two throughputs; the dip and the latencies follow from them.
devices:
  esxi1: { model: esxi-host }
  san64b: { model: ibm-san64b-7 }
  fs9200: { model: ibm-flashsystem-9200 }
links:
  - { ends: [esxi1:p0, san64b:0], gbps: 32 }
  - { ends: [esxi1:p1, san64b:1], gbps: 32 }
  - { ends: [fs9200:n1p1, san64b:8], gbps: 32 }
  - { ends: [fs9200:n2p1, san64b:9], gbps: 32 }
zones:
  esxi1_p0_fs9200: [esxi1:p0, fs9200:n1p1]
  esxi1_p1_fs9200: [esxi1:p1, fs9200:n2p1]
volumes:
  FCP200: { array: fs9200, protocol: fcp, gib: 10, hosts: [esxi1] }
  NVMe200: { array: fs9200, protocol: nvme-fc, gib: 10, hosts: [esxi1] }
vms:
  VM21: { host: esxi1, datastore: FCP200, diskGib: 4 }
workloads:
  VM21-io: { vm: VM21, blockBytes: 4096, readPercent: 70, randomPercent: 100, outstanding: 64 }
