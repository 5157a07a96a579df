import type { TypeObject } from 'koffi';
import type { Koffi } from './library.js';

// CycloneDDS serialises by running a small program that its IDL compiler usually writes (dds_opcodes.h). Writing
// that program here spares the owner a compiler.
const RETURN = 0;
const FIELD = 1 << 24;
const KIND = { string: 0x05, sequence: 0x07, array: 0x08, struct: 0x0a };
const FLOAT = 1 << 1;
const SIGNED = 1 << 2;

const SCALARS = {
  bool: { kind: 0x0e, flags: 0 },
  uint8: { kind: 1, flags: 0 },
  uint16: { kind: 2, flags: 0 },
  uint32: { kind: 3, flags: 0 },
  int32: { kind: 3, flags: SIGNED },
  int64: { kind: 4, flags: SIGNED },
  float32: { kind: 3, flags: FLOAT },
};

type Scalar = keyof typeof SCALARS;
type FixedArray = readonly [element: Scalar | Struct, length: number];
type Field = Scalar | 'string' | 'bytes' | FixedArray | Struct;

/** A message's fields, in their order on the wire. */
export interface Struct {
  readonly [name: string]: Field;
}

/** A message's C type, and the program with which CycloneDDS serialises it. */
interface Layout {
  type: TypeObject;
  program: number[];
}

const isArray = (field: Field): field is FixedArray => Array.isArray(field);
const instruction = (kind: number, elementKind = 0, flags = 0): number =>
  FIELD | (kind << 16) | (elementKind << 8) | flags;

export function layOut(koffi: Koffi, struct: Struct): Layout {
  const type = typeOf(koffi, struct);
  return { type, program: [...instructions(koffi, struct, 0), RETURN] };
}

function typeOf(koffi: Koffi, field: Field): TypeObject {
  if (field === 'string') return koffi.type('const char *');
  if (field === 'bytes')
    return koffi.struct({ maximum: 'uint32', length: 'uint32', buffer: 'void *', release: 'bool' });
  if (typeof field === 'string') return koffi.type(field);
  if (isArray(field)) return koffi.array(typeOf(koffi, field[0]), field[1], 'Array');
  return koffi.struct(Object.fromEntries(Object.entries(field).map(([name, member]) => [name, typeOf(koffi, member)])));
}

function instructions(koffi: Koffi, field: Field, offset: number): number[] {
  if (field === 'string') return [instruction(KIND.string), offset];
  if (field === 'bytes') return [instruction(KIND.sequence, SCALARS.uint8.kind), offset];
  if (typeof field === 'string') return [instruction(SCALARS[field].kind, 0, SCALARS[field].flags), offset];
  if (isArray(field)) return arrayInstructions(koffi, field, offset);
  // On the wire, a nested struct is just its fields.
  const type = typeOf(koffi, field);
  return Object.entries(field).flatMap(([name, member]) =>
    instructions(koffi, member, offset + koffi.offsetof(type, name)),
  );
}

function arrayInstructions(koffi: Koffi, [element, length]: FixedArray, offset: number): number[] {
  if (typeof element === 'string') {
    return [instruction(KIND.array, SCALARS[element].kind, SCALARS[element].flags), offset, length];
  }
  const { type, program } = layOut(koffi, element);
  const toElement = 5;
  const toNextField = toElement + program.length;
  const jumps = (toNextField << 16) | toElement;
  return [instruction(KIND.array, KIND.struct), offset, length, jumps, koffi.sizeof(type), ...program];
}
