/** Packages that are of use only together. Whoever lacks one is told of them all at once. */
const SETS = [
  ['@nats-io/transport-node', '@nats-io/jetstream', '@nats-io/kv'],
  ['onnxruntime-node', '@huggingface/hub', '@huggingface/tokenizers', 'protobufjs', 'wavefile'],
  ['x11', 'dbus-next'],
];

/** Loads an optional peer dependency on first use, and says how to install it when it is missing. */
export async function loadPeer<Module>(name: string, load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const missing = (code === 'ERR_MODULE_NOT_FOUND' || code === 'MODULE_NOT_FOUND') && message.includes(`'${name}`);
    if (!missing) throw error;
    const names = (SETS.find((set) => set.includes(name)) ?? [name]).join(' ');
    throw new Error(`This needs the optional package ${name}. Install it with: npm install ${names}`, { cause: error });
  }
}
