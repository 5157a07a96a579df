/** What 16 kHz cannot hold is filtered out, or it would fold into the speech. */
const LOW_PASS = { type: 'lowpass', frequency: 7_000 } as const;
/** The recogniser does better without a browser's noise filter, and a changing gain would sound like a voice. */
const CONSTRAINTS = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };

interface MicrophoneListener {
  /** 20 ms of audio, mono at 16 kHz. */
  chunk(this: void, samples: Int16Array<ArrayBuffer>): void;
  lost(this: void): void;
}

/** Resolves with a function that gives the microphone back. */
export async function openMicrophone({ chunk, lost }: MicrophoneListener): Promise<() => void> {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: CONSTRAINTS });
  // At the device's own rate, since Firefox connects a microphone at no other.
  const context = new AudioContext();
  const close = (): void => {
    for (const track of stream.getTracks()) track.stop();
    void context.close();
  };
  try {
    await context.audioWorklet.addModule(`/microphone.js${location.search}`);
    const mono = { numberOfOutputs: 0, channelCount: 1, channelCountMode: 'explicit' } as const;
    const resampler = new AudioWorkletNode(context, 'resampler', mono);
    resampler.port.onmessage = ({ data }: MessageEvent<Int16Array<ArrayBuffer>>) => chunk(data);
    context
      .createMediaStreamSource(stream)
      .connect(new BiquadFilterNode(context, LOW_PASS))
      .connect(new BiquadFilterNode(context, LOW_PASS))
      .connect(resampler);
    // A track that the system has muted goes on giving silence, which would pass for listening.
    for (const track of stream.getTracks()) track.onended = track.onmute = lost;
    return close;
  } catch (error) {
    close();
    throw error;
  }
}
