// Written by `npm run calibrate`, whose bounds and targets are in scripts/calibrate.
export const FITTED = {
  linux: {
    scsiCpuUs: 18.1,
    nvmeCpuUs: 6,
  },
  affA700s: {
    cores: 18,
    scsiCpuUs: 46.3,
    nvmeCpuUs: 23.1,
    scsiMissCpuUs: 14.7,
    scsiWriteCpuUs: 28.4,
    nvmeMissCpuUs: 16,
    nvmeWriteCpuUs: 7.2,
    cpuNsPerKib: 1476,
    scsiResumeUs: 42.7,
    serviceUs: 5,
    driveAccessUs: 71.3,
  },
  affA800: {
    cores: 29,
    scsiCpuUs: 50.2,
    nvmeCpuUs: 30.1,
    scsiMissCpuUs: 24.9,
    scsiWriteCpuUs: 31.8,
    nvmeMissCpuUs: 10.7,
    nvmeWriteCpuUs: 18,
    cpuNsPerKib: 1593,
    scsiResumeUs: 22.8,
    serviceUs: 11.5,
    driveAccessUs: 65.3,
  },
  flashSystem9200: {
    scsiCpuUs: 64.3,
    nvmeCpuUs: 26.2,
  },
  esxi: {
    scsiCpuUs: 39.1,
  },
  windows: {
    adapterMbPerSec: 1103,
  },
};
