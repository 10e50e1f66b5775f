export { setintersection, setsubtract, setunion } from "./algebra.js";
export { computeCartesianProduct, setproduct } from "./product.js";
