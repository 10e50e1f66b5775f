/**
 * What the consumer of a value can observe. A weaker demand lets a lowering skip boxing and type conversion.
 * - "exactType": the value and its exact HCL type.
 * - "valueOnly": neither the type of a null, nor whether the value is a list or a tuple, a map or an object.
 * - "hostResult": no HCL type at all, because the value is returned to the host.
 */
export type Demand = "exactType" | "valueOnly" | "hostResult";

/** Returns the demand on the elements of a container. Their types are part of the container's type. */
export const getElementDemand = (demand: Demand): Demand => (demand === "hostResult" ? demand : "exactType");
