// A WebM file of one VP9 track. Its elements are those of Matroska (RFC 9559), in EBML (RFC 8794).
const ID = {
  ebml: 0x1a45dfa3,
  docType: 0x4282,
  docTypeVersion: 0x4287,
  docTypeReadVersion: 0x4285,
  segment: 0x18538067,
  info: 0x1549a966,
  timestampScale: 0x2ad7b1,
  muxingApp: 0x4d80,
  writingApp: 0x5741,
  duration: 0x4489,
  tracks: 0x1654ae6b,
  trackEntry: 0xae,
  trackNumber: 0xd7,
  trackUid: 0x73c5,
  trackType: 0x83,
  defaultDuration: 0x23e383,
  codecId: 0x86,
  video: 0xe0,
  pixelWidth: 0xb0,
  pixelHeight: 0xba,
  cues: 0x1c53bb6b,
  cuePoint: 0xbb,
  cueTime: 0xb3,
  cueTrackPositions: 0xb7,
  cueTrack: 0xf7,
  cueClusterPosition: 0xf1,
  cluster: 0x1f43b675,
  timestamp: 0xe7,
  simpleBlock: 0xa3,
} as const;
const TRACK = 1;
const VIDEO_TRACK_TYPE = 1;
const NS_PER_MS = 1e6;

type Bytes = Uint8Array<ArrayBuffer>;

export interface EncodedFrame {
  isKey: boolean;
  bytes: Bytes;
}

export interface VideoFormat {
  width: number;
  height: number;
  fps: number;
}

const sizeOf = (parts: Bytes[]): number => parts.reduce((sum, { length }) => sum + length, 0);

function bigEndian(value: number, length: number): Bytes {
  return Uint8Array.from({ length }, (_, index) => Math.floor(value / 256 ** (length - 1 - index)) % 256);
}

/** Sizes and numbers have a fixed width, so the index has its length before the places in it are known. */
function element(name: keyof typeof ID, ...content: Bytes[][]): Bytes[] {
  const parts = content.flat();
  const id = bigEndian(ID[name], Math.ceil(Math.log2(ID[name]) / 8));
  return [id, Uint8Array.of(1), bigEndian(sizeOf(parts), 7), ...parts];
}

const whole = (name: keyof typeof ID, value: number): Bytes[] => element(name, [bigEndian(value, 6)]);
const text = (name: keyof typeof ID, value: string): Bytes[] =>
  element(name, [new TextEncoder().encode(value)]);

function real(name: keyof typeof ID, value: number): Bytes[] {
  const bytes = new Uint8Array(8);
  new DataView(bytes.buffer).setFloat64(0, value);
  return element(name, [bytes]);
}

function description({ width, height, fps }: VideoFormat, frameCount: number): Bytes[] {
  const info = element(
    'info',
    whole('timestampScale', NS_PER_MS),
    text('muxingApp', 'Fabric Lab'),
    text('writingApp', 'Fabric Lab'),
    real('duration', (frameCount * 1000) / fps),
  );
  const track = element(
    'trackEntry',
    whole('trackNumber', TRACK),
    whole('trackUid', TRACK),
    whole('trackType', VIDEO_TRACK_TYPE),
    whole('defaultDuration', Math.round(1e9 / fps)),
    text('codecId', 'V_VP9'),
    element('video', whole('pixelWidth', width), whole('pixelHeight', height)),
  );
  return [...info, ...element('tracks', track)];
}

/** One for each key frame. A block's time counts from its cluster's in 16 bits, so keys must be under 32 s apart. */
function clustersOf(frames: EncodedFrame[], fps: number): { atMs: number; parts: Bytes[] }[] {
  const groups: { atMs: number; blocks: Bytes[][] }[] = [];
  for (const [index, { isKey, bytes }] of frames.entries()) {
    const atMs = Math.round((index * 1000) / fps);
    if (isKey) groups.push({ atMs, blocks: [] });
    const group = groups.at(-1);
    if (!group) throw new Error('A video must start with a key frame.');
    const head = Uint8Array.of(0x80 | TRACK, ...bigEndian(atMs - group.atMs, 2), isKey ? 0x80 : 0);
    group.blocks.push(element('simpleBlock', [head, bytes]));
  }
  return groups.map(({ atMs, blocks }) => ({
    atMs,
    parts: element('cluster', whole('timestamp', atMs), ...blocks),
  }));
}

export function webmFile(frames: EncodedFrame[], format: VideoFormat): Blob {
  const head = description(format, frames.length);
  const clusters = clustersOf(frames, format.fps);
  const cues = (firstPlace: number): Bytes[] => {
    let nextPlace = firstPlace;
    const points = clusters.map(({ atMs, parts }) => {
      const place = whole('cueClusterPosition', nextPlace);
      nextPlace += sizeOf(parts);
      const position = element('cueTrackPositions', whole('cueTrack', TRACK), place);
      return element('cuePoint', whole('cueTime', atMs), position);
    });
    return element('cues', ...points);
  };
  const index = cues(sizeOf(head) + sizeOf(cues(0)));
  const version = [whole('docTypeVersion', 2), whole('docTypeReadVersion', 2)];
  return new Blob([
    ...element('ebml', text('docType', 'webm'), ...version),
    ...element('segment', head, index, ...clusters.map(({ parts }) => parts)),
  ]);
}
