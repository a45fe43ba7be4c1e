import { wasm } from './runtime.js';

/** The object at an address, with the methods that bindings/methods.h exports for its class. */
export function objectAt<T>(className: string, address: number): T {
  const functions = Object.entries(wasm as object) as [string, (address: number) => unknown][];
  const methods = functions.flatMap(([name, method]) => {
    const [owner, own] = name.split('_');
    return owner === className ? [[own, method.bind(null, address)]] : [];
  });
  return Object.fromEntries(methods) as T;
}
