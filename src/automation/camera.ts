// Films the page a frame at a time, so a video is as smooth from a slow computer as from a fast one.
import { settle, useScript } from '../state/script.ts';
import { bytesOf } from './base64.ts';
import type { VideoSettings } from './contract.ts';
import { type EncodedFrame, type VideoFormat, webmFile } from './webm.ts';

const KEY_EVERY_SECONDS = 4;
/** From 0, which is lossless, to 63. Small text stays sharp at this. */
const QUANTIZER = 18;
const MOST_QUEUED = 4;

function encoderConfig({ width, height, fps }: VideoFormat): VideoEncoderConfig {
  return {
    codec: 'vp09.00.50.08',
    width,
    height,
    framerate: fps,
    // A software encoder with no rate to keep to makes the same file of the same pictures.
    bitrateMode: 'quantizer',
    hardwareAcceleration: 'prefer-software',
  };
}

async function pictureFrom(screenshot: VideoSettings['screenshot']): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([bytesOf(await screenshot())]));
}

export class Camera {
  /** The simulated time that one frame spans. */
  readonly frameUs: number;
  private readonly encoder: VideoEncoder;
  private readonly frames: EncodedFrame[] = [];
  private frameCount = 0;
  private movingFrames = 0;
  private failure: Error | undefined;

  private constructor(
    private readonly settings: VideoSettings,
    private readonly format: VideoFormat,
  ) {
    this.frameUs = (settings.speed * 1e6) / settings.fps;
    this.encoder = new VideoEncoder({
      output: (chunk) => {
        const bytes = new Uint8Array(chunk.byteLength);
        chunk.copyTo(bytes);
        this.frames.push({ isKey: chunk.type === 'key', bytes });
      },
      error: (error) => {
        this.failure = new Error(`The video could not be encoded: ${error.message}`);
      },
    });
    this.encoder.configure(encoderConfig(format));
  }

  static async start(settings: VideoSettings): Promise<Camera> {
    const { width, height } = await pictureFrom(settings.screenshot);
    // Colour is stored for pairs of pixels.
    const format = { width: width - (width % 2), height: height - (height % 2), fps: settings.fps };
    const support = await globalThis.VideoEncoder?.isConfigSupported(encoderConfig(format));
    if (!support?.supported)
      throw new Error(
        `This browser can’t encode ${width}×${height} VP9 video. Chrome, Chromium and Edge can.`,
      );
    return new Camera(settings, format);
  }

  /** Films one frame, in which the traffic has moved on. */
  shoot(): Promise<void> {
    this.movingFrames++;
    return this.film(1);
  }

  hold(seconds: number): Promise<void> {
    return this.film(Math.round(seconds * this.format.fps));
  }

  async finish(): Promise<Blob> {
    if (this.frameCount === 0) await this.film(1);
    await this.encoder.flush().catch((error: Error) => Promise.reject(this.failure ?? error));
    this.encoder.close();
    return webmFile(this.frames, this.format);
  }

  private async film(count: number): Promise<void> {
    const { encoder, format } = this;
    useScript.setState({ clockMs: (this.movingFrames * 1000) / format.fps });
    await settle();
    const picture = await pictureFrom(this.settings.screenshot);
    for (let left = count; left > 0; left--) {
      while (encoder.encodeQueueSize > MOST_QUEUED)
        await new Promise((resolve) => encoder.addEventListener('dequeue', resolve, { once: true }));
      if (this.failure) throw this.failure;
      const index = this.frameCount++;
      const frame = new VideoFrame(picture, { timestamp: Math.round((index * 1e6) / format.fps) });
      const keyFrame = index % (KEY_EVERY_SECONDS * format.fps) === 0;
      encoder.encode(frame, { keyFrame, vp9: { quantizer: QUANTIZER } } as VideoEncoderEncodeOptions);
      frame.close();
    }
    picture.close();
  }
}
