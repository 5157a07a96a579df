import { cartRosbridge } from './rosbridge.js';

export { diagnose } from './diagnose.js';

/** For `--driver URL`. */
export const openDriver = async (url: string) => cartRosbridge(url);
