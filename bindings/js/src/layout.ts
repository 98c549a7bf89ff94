// C's types in WebAssembly's memory. native/check_abi.ts has the compiler confirm each layout.
import { integer, number, record, refuse } from './checks.js';

export interface Type<Value> {
    /** As C spells it. */
    readonly name: string;
    readonly bytes: number;
    readonly alignment: number;
    read(view: DataView, at: number): Value;
    /** Checks the value, which `label` names in a message. */
    write(view: DataView, at: number, value: unknown, label: string): void;
}

export interface Struct<Value> extends Type<Value> {
    readonly fields: readonly { name: string; offset: number; type: Type<unknown> }[];
    /** Whether it starts with `size`. Then fields may be left out, and keep what the memory holds. */
    readonly grows: boolean;
}

export type ValueOf<T> = T extends Type<infer Value> ? Value : never;

function scalar<Value>(name: string, bytes: number, read: Type<Value>['read'], write: Type<Value>['write']) {
    return { name, bytes, alignment: bytes, read, write } as Type<Value>;
}

function unsigned32(name: string) {
    return scalar(name, 4, (view, at) => view.getUint32(at, true),
        (view, at, value, label) => view.setUint32(at, integer(label, value, 0, 2 ** 32 - 1), true));
}

const safe = Number.MAX_SAFE_INTEGER;

export const u8 = scalar('uint8_t', 1, (view, at) => view.getUint8(at),
    (view, at, value, label) => view.setUint8(at, integer(label, value, 0, 255)));
export const i32 = scalar('int32_t', 4, (view, at) => view.getInt32(at, true),
    (view, at, value, label) => view.setInt32(at, integer(label, value), true));
export const u32 = unsigned32('uint32_t');
export const pointer = unsigned32('void*');
export const f32 = scalar('float', 4, (view, at) => view.getFloat32(at, true),
    (view, at, value, label) => view.setFloat32(at, number(label, value), true));
export const f64 = scalar('double', 8, (view, at) => view.getFloat64(at, true),
    (view, at, value, label) => view.setFloat64(at, number(label, value), true));
/** These two are for counts and places, which a number holds exactly. */
export const i64 = scalar('int64_t', 8, (view, at) => Number(view.getBigInt64(at, true)),
    (view, at, value, label) => view.setBigInt64(at, BigInt(integer(label, value, -safe, safe)), true));
export const u64 = scalar('uint64_t', 8, (view, at) => Number(view.getBigUint64(at, true)),
    (view, at, value, label) => view.setBigUint64(at, BigInt(integer(label, value, 0, safe)), true));
/** These two are for seeds, ids and hashes, which need every bit. */
export const signedBits = scalar('int64_t', 8, (view, at) => view.getBigInt64(at, true), (view, at, value, label) => {
    if (typeof value !== 'bigint' || BigInt.asIntN(64, value) !== value) refuse(label, 'a bigint of 64 bits', value);
    view.setBigInt64(at, value, true);
});
export const bits = scalar('uint64_t', 8, (view, at) => view.getBigUint64(at, true), (view, at, value, label) => {
    if (typeof value !== 'bigint' || BigInt.asUintN(64, value) !== value) refuse(label, 'a bigint of 64 bits', value);
    view.setBigUint64(at, value, true);
});

export function array<Value>(type: Type<Value>, length: number): Type<Value[]> {
    return {
        name: `${type.name}[${length}]`,
        bytes: type.bytes * length,
        alignment: type.alignment,
        read(view, at) {
            const values = [];
            for (let i = 0; i < length; ++i) values.push(type.read(view, at + i * type.bytes));
            return values;
        },
        write(view, at, values, label) {
            const items = record(label, values);
            for (let i = 0; i < length; ++i) type.write(view, at + i * type.bytes, items[i], `${label}[${i}]`);
        },
    };
}

const roundUp = (bytes: number, alignment: number) => Math.ceil(bytes / alignment) * alignment;

/** The members are C's, in C's order, with their names in camel case. */
export function struct<Members extends Record<string, Type<unknown>>>(name: string, members: Members) {
    type Value = { [Key in keyof Members]: ValueOf<Members[Key]> };
    let end = 0;
    const fields = Object.entries(members).map(([key, type]) => {
        const offset = roundUp(end, type.alignment);
        end = offset + type.bytes;
        return { name: key, offset, type };
    });
    const alignment = Math.max(...fields.map((field) => field.type.alignment));
    const grows = 'size' in members;
    const result: Struct<Value> = {
        name, fields, grows, alignment,
        bytes: roundUp(end, alignment),
        read(view, at) {
            const value: Record<string, unknown> = {};
            for (const field of fields) value[field.name] = field.type.read(view, at + field.offset);
            return value as Value;
        },
        write(view, at, value, label) {
            const given = record(label, value);
            if (grows) view.setUint32(at, result.bytes, true);
            for (const { name: key, offset, type } of fields) {
                if (!grows || given[key] !== undefined) type.write(view, at + offset, given[key], `${label}.${key}`);
            }
        },
    };
    return result;
}
