// Who is logged in where, from show flogi database and show fcns database.
import type { ImportedLogin } from '../../result.ts';
import type { Capture } from '../capture.ts';
import { readWwn } from '../members.ts';

const FLOGI_ROW = /^([a-z][a-z-]{1,16}\d[\d/]{0,12})\s+(\d{1,4})\s+0x([0-9a-f]{6})\s+(\S+)\s+(\S+)/i;
const FCNS_ROW = /^0x([0-9a-f]{6})\s+NL?\s+(\S+)/i;

function roleIn(text: string): ImportedLogin['role'] {
  const initiator = /:init\b/.test(text);
  const target = /:target\b/.test(text);
  if (initiator === target) return undefined;
  return target ? 'target' : 'initiator';
}

export class NxosLogins {
  private vsan = 1;
  private fcid: string | undefined;
  private last: ImportedLogin | undefined;

  constructor(private readonly capture: Capture) {}

  /** True when the line told something. */
  read(text: string): boolean {
    const { capture, last } = this;
    const [, vsan, fcid] = /^VSAN[ :](\d{1,4})(?::$|\s+FCID:0x([0-9a-f]{6})$)/.exec(text) ?? [];
    if (vsan !== undefined) {
      this.vsan = Number(vsan);
      this.fcid = fcid;
      return true;
    }
    const label = /^\[([\w$^.-]{1,64})\]/.exec(text)?.[1];
    if (last && label) capture.site.labels.set(last.wwpn, label);
    const role = /^fc4-types/.test(text) ? roleIn(text) : undefined;
    if (last && role) last.role = role;
    const login = this.readRow(text);
    if (login || !this.fcid) this.last = login;
    return (login ?? label ?? role) !== undefined;
  }

  private readRow(text: string): ImportedLogin | undefined {
    const { capture } = this;
    const [, port, vsan, fcid, portName, nodeName] = FLOGI_ROW.exec(text) ?? [];
    const local = readWwn(portName);
    if (local) {
      const facts = {
        fcid: fcid?.toLowerCase(),
        port,
        wwnn: readWwn(nodeName),
        switch: capture.site.name || undefined,
      };
      return capture.database(Number(vsan)).login(local, facts);
    }
    const [, address = this.fcid, name = /^port-wwn \(vendor\)\s*:(\S+)/.exec(text)?.[1]] =
      FCNS_ROW.exec(text) ?? [];
    const wwpn = readWwn(name);
    return wwpn
      ? capture.database(this.vsan).login(wwpn, { fcid: address?.toLowerCase(), role: roleIn(text) })
      : undefined;
  }
}
