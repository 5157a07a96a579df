import { constants, createCipheriv, createDecipheriv, createHash, createPublicKey, publicEncrypt } from 'node:crypto';

// The robot chose these ciphers. They keep no one out who is on its network and, before firmware 1.1.15, need no secret.

/** The same in every Go2 before firmware 1.1.15. */
export const COMMON_KEY = 'e85682bd16549b008e04a6682bb3ebe3';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Opens the robot's greeting: AES-128-GCM, with the nonce and then the tag at the end. Throws if the key is wrong. */
export function openGreeting(base64: string, hexKey: string): string {
  const bytes = Buffer.from(base64, 'base64');
  const nonceAt = -(NONCE_BYTES + TAG_BYTES);
  const decipher = createDecipheriv('aes-128-gcm', Buffer.from(hexKey, 'hex'), bytes.subarray(nonceAt, -TAG_BYTES));
  decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(bytes.subarray(0, nonceAt)), decipher.final()]).toString();
}

/** The session key is 32 hexadecimal digits, and the digits themselves are the key's bytes. */
export function seal(text: string, sessionKey: string): string {
  const cipher = createCipheriv('aes-256-ecb', sessionKey, null);
  return Buffer.concat([cipher.update(text), cipher.final()]).toString('base64');
}

export function unseal(base64: string, sessionKey: string): string {
  const decipher = createDecipheriv('aes-256-ecb', sessionKey, null);
  return Buffer.concat([decipher.update(base64, 'base64'), decipher.final()]).toString();
}

/** Encrypts the session key for the robot, whose RSA key comes as DER in base 64. */
export function wrapKey(sessionKey: string, publicKey: string): string {
  const der = Buffer.from(publicKey, 'base64');
  // Only a SubjectPublicKeyInfo holds the identifier of RSA.
  const type = der.includes('2a864886f70d010101', 0, 'hex') ? 'spki' : 'pkcs1';
  const key = createPublicKey({ key: der, format: 'der', type });
  return publicEncrypt({ key, padding: constants.RSA_PKCS1_PADDING }, Buffer.from(sessionKey)).toString('base64');
}

/** The robot obeys a data channel only after this answer to its challenge. */
export function answerChallenge(challenge: string): string {
  return createHash('md5').update(`UnitreeGo2_${challenge}`).digest('base64');
}
