export {
  Primitive,
  type PrimitiveGeometry,
  type PrimitiveMode,
  type PrimitiveProperties,
} from './primitive.js';
