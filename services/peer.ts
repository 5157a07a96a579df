/** Loads an optional peer dependency on first use, and says how to install it when it is missing. */
export async function loadPeer<Module>(name: string, load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const missing = (code === 'ERR_MODULE_NOT_FOUND' || code === 'MODULE_NOT_FOUND') && message.includes(`'${name}`);
    if (!missing) throw error;
    throw new Error(`This needs the optional package ${name}. Install it with: npm install ${name}`, { cause: error });
  }
}
