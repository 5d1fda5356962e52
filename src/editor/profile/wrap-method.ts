/** Stands before one object's method, until the result is called. So what is measured needs no code for it. */
export function wrapMethod<Key extends string>(
  object: Record<Key, (...args: never[]) => unknown>,
  key: Key,
  around: (call: () => unknown, args: readonly unknown[]) => unknown,
): () => void {
  const method = object[key];
  const wasOwn = Object.hasOwn(object, key);
  let isActive = true;
  const wrapper = (...args: never[]): unknown => {
    const call = (): unknown => method.apply(object, args);
    return isActive ? around(call, args) : call();
  };
  object[key] = wrapper;
  return () => {
    isActive = false;
    // Something else may stand before the wrapper by now, and still calls it.
    if (object[key] !== wrapper) return;
    if (wasOwn) object[key] = method;
    else delete object[key];
  };
}
