// `run --pcap`: frames go to the file as they cross the link, so a long run takes no more memory than a short one.

import { closeSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { PcapngWriter } from '../../../../engine/frames/pcapng.ts';
import { Tap } from '../../../../engine/frames/tap.ts';
import { refuse } from '../../../../engine/lab/problems.ts';
import { grouped, shown } from '../../../../engine/lab/wording.ts';
import type { Simulation } from '../../../../engine/runtime/simulation.ts';
import { checkWritable, isSameFile, refuseUnsaved } from '../../../files/saving.ts';

export const DEFAULT_PCAP_FRAMES = 100_000;
const FLUSH_BYTES = 1 << 20;

export interface CaptureOptions {
  pcap?: string;
  tap?: string[];
  pcapFrames?: string;
  snapshot?: string;
}

function frameLimit(text: string | undefined): number {
  if (text === undefined) return DEFAULT_PCAP_FRAMES;
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  return refuse(`--pcap-frames is ${shown(text)}; write a whole number above 0, such as 500000`);
}

/** It is written beside its place and moved there at the end, so that a failed run leaves an older file whole. */
export class CaptureFile {
  private readonly partial: string;
  private readonly tap: Tap;
  private readonly writer: PcapngWriter;
  private descriptor?: number;
  private blocks: Uint8Array[] = [];
  private waitingBytes = 0;
  private lastPs = 0;

  constructor(
    private readonly file: string,
    ports: string[],
    limit: number,
  ) {
    this.partial = `${file}.${process.pid}.partial`;
    this.writer = new PcapngWriter((bytes) => {
      this.blocks.push(bytes);
      this.waitingBytes += bytes.length;
      if (this.waitingBytes >= FLUSH_BYTES) this.flush();
    });
    this.tap = new Tap({ ports, limit, credits: false }, (frame) => {
      this.lastPs = frame.atPs;
      this.writer.add(frame);
    });
  }

  private saving(work: () => void): void {
    try {
      work();
    } catch (error) {
      refuseUnsaved(this.file, error);
    }
  }

  private flush(): void {
    this.saving(() => {
      this.descriptor ??= openSync(this.partial, 'wx');
      writeFileSync(this.descriptor, Buffer.concat(this.blocks));
    });
    this.blocks = [];
    this.waitingBytes = 0;
  }

  start(simulation: Simulation): void {
    this.tap.start(simulation);
    // Declared now, so that a quiet link still gives a file that Wireshark opens.
    simulation.inspect((world) => {
      for (const port of this.tap.ports.map((id) => world.port(id)))
        this.writer.addLink(port.id, port.peer, world.link(port).medium);
    });
  }

  /** Gives what to tell the user. */
  finish(): string {
    this.flush();
    this.close();
    this.saving(() => renameSync(this.partial, this.file));
    const { lastNumber, full } = this.tap.status;
    const saved = `${this.file} holds ${grouped(lastNumber)} ${lastNumber === 1 ? 'frame' : 'frames'}`;
    if (!full) return saved;
    return `${saved}, and was cut there, at ${(this.lastPs / 1e9).toFixed(3)}ms; raise --pcap-frames, or start later with --from`;
  }

  private close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }

  cleanUp(): void {
    this.close();
    rmSync(this.partial, { force: true });
  }
}

export function captureFor(
  { pcap, tap, pcapFrames, snapshot }: CaptureOptions,
  labFile: string,
): CaptureFile | undefined {
  if (pcap === undefined) {
    if (tap || pcapFrames !== undefined)
      refuse(`${tap ? '--tap' : '--pcap-frames'} needs --pcap FILE to write to`);
    return undefined;
  }
  if (!tap) refuse('--pcap needs --tap PORT to say which link, such as --tap host1:p0');
  checkWritable('--pcap', pcap);
  if (isSameFile(pcap, labFile))
    refuse('--pcap would replace the lab itself; name another file, such as run.pcapng');
  if (snapshot !== undefined && isSameFile(pcap, snapshot))
    refuse('--pcap and --snapshot name the same file');
  return new CaptureFile(pcap, tap, frameLimit(pcapFrames));
}
