import { present } from '../../../guards/explain.js';
import { loadPeer } from '../../peer.js';

interface HubFile {
  path: string;
  /** In bytes. */
  size: number;
  chunks(this: void): AsyncGenerator<Uint8Array>;
}

/** A model's files on the Hugging Face hub, or on the mirror that `HF_ENDPOINT` names. */
export async function hubFiles(repo: string): Promise<HubFile[]> {
  const { downloadFile, listFiles, HUB_URL } = await loadPeer('@huggingface/hub', () => import('@huggingface/hub'));
  const hub = { repo, hubUrl: process.env.HF_ENDPOINT || HUB_URL, accessToken: process.env.HF_TOKEN || undefined };
  const files: HubFile[] = [];
  for await (const { path, size, oid = '' } of listFiles({ ...hub, recursive: true })) {
    // Left to itself the client asks for these in headers, which not every mirror passes on.
    const downloadInfo = { size, etag: oid, url: `${hub.hubUrl}/${repo}/resolve/main/${path}` };
    async function* chunks(): AsyncGenerator<Uint8Array> {
      const file = present((await downloadFile({ ...hub, path, downloadInfo })) ?? undefined);
      const reader = file.stream().getReader();
      for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
    }
    files.push({ path, size, chunks });
  }
  return files;
}
