/** "1 path", "4 paths". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** A whole number with commas. The locale is left out so that logs are the same everywhere. */
export function grouped(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "a", "a and b", "a, b, c and 4 more". */
export function listed(items: readonly string[], most = 3): string {
  const shown =
    items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : [...items];
  const last = shown.pop() ?? '';
  return shown.length > 0 ? `${shown.join(', ')} and ${last}` : last;
}

export const PROTOCOL_NAMES = {
  fcp: 'FCP',
  'nvme-fc': 'NVMe/FC',
  iscsi: 'iSCSI',
  nfs: 'NFS',
  smb: 'SMB',
} as const;
