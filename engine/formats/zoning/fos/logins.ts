// Who is logged in where, from switchshow, nsshow, nscamshow, nodefind and fabricshow.
import type { ImportedLogin } from '../../result.ts';
import type { Capture, Database } from '../capture.ts';
import { readWwn } from '../members.ts';

const PORT_ROW =
  /^(\d{1,4})\s+(?:\d{1,2}\s+)?\d{1,3}\s+(?:([0-9a-f]{6})\s+)?(?:id|cu|--)\s+(\S+)\s+Online\b/i;
const NAME_SERVER_ROW = /^NL?\s+([0-9a-f]{6});[^;]{0,20};\s*([^;\s]{16,23});\s*([^;\s]{16,23});/i;
const FABRIC_ROW = /^(\d{1,3}): fffc[0-9a-f]{2} [^"]{0,120}"([\w.-]{1,64})"/i;

export class FosLogins {
  private last: ImportedLogin | undefined;

  constructor(
    private readonly capture: Capture,
    private readonly database: () => Database,
  ) {}

  /** True when the line told something. */
  read(text: string): boolean {
    return this.readSwitch(text) || this.readPort(text) || this.readNameServer(text);
  }

  private readSwitch(text: string): boolean {
    const [, domain, member] = FABRIC_ROW.exec(text) ?? [];
    if (member !== undefined) this.database().domains.set(member, Number(domain));
    const [, key = '', value = ''] =
      /^(switchName|switchDomain|zoning) ?[:=]\s*(\S.{0,80})$/i.exec(text) ?? [];
    if (/name/i.test(key) && /^[\w.-]+$/.test(value)) this.capture.moveTo(value);
    if (/domain/i.test(key) && /^\d{1,3}\b/.test(value))
      this.database().domains.set(this.capture.site.name, Number.parseInt(value, 10));
    return member !== undefined || key !== '';
  }

  private readPort(text: string): boolean {
    const [row, port, fcid, speed = ''] = PORT_ROW.exec(text) ?? [];
    if (row === undefined) return false;
    const wwpn = readWwn(/F-Port\s+(\S+)/.exec(text)?.[1]);
    const gbps = Number(speed.replace(/\D/g, '')) || undefined;
    const on = this.capture.site.name || undefined;
    if (wwpn) this.database().login(wwpn, { port, fcid: fcid?.toLowerCase(), gbps, switch: on });
    return true;
  }

  private readNameServer(text: string): boolean {
    const [, fcid, portName, nodeName] = NAME_SERVER_ROW.exec(text) ?? [];
    const wwpn = readWwn(portName);
    if (wwpn) this.last = this.database().login(wwpn, { fcid: fcid?.toLowerCase(), wwnn: readWwn(nodeName) });
    if (!this.last) return false;
    const port = /^Port Index: (\d{1,4})$/i.exec(text)?.[1];
    const role = /^Device type: \w+ (Initiator|Target)$/i.exec(text)?.[1];
    if (port !== undefined) this.last.port = port;
    if (role !== undefined) this.last.role = /target/i.test(role) ? 'target' : 'initiator';
    return (wwpn ?? port ?? role) !== undefined;
  }
}
