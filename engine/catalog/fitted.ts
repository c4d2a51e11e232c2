// Written by `npm run calibrate`; see scripts/calibrate.
export const FITTED = {
  linux: { scsiCpuUs: 30, nvmeCpuUs: 12 },
  affA700s: {
    cores: 24,
    scsiCpuUs: 50,
    nvmeCpuUs: 30,
    scsiMediaCpuUs: 40,
    nvmeMediaCpuUs: 25,
    cpuNsPerKib: 1500,
    serviceUs: 20,
    driveAccessUs: 100,
  },
  affA800: {
    cores: 48,
    scsiCpuUs: 70,
    nvmeCpuUs: 40,
    scsiMediaCpuUs: 40,
    nvmeMediaCpuUs: 25,
    cpuNsPerKib: 1500,
    serviceUs: 20,
    driveAccessUs: 70,
  },
  flashSystem9200: { scsiCpuUs: 64, nvmeCpuUs: 26 },
  esxi: { scsiCpuUs: 40 },
  windows: { adapterMbPerSec: 1100 },
};
