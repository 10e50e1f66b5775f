// An expression whose source text differs for each `id`, so that no cache contains it.
// The result is `expected` for every `id` from 0 to 1e9 - 1.

export const scope = {
  jobs: [
    { name: "build", priority: 0 },
    { name: "deploy", priority: 1e9 },
    { name: "notify", priority: 2e9 },
  ],
};

export const expected = ["deploy", "notify"];

export const createExpression = (id) => `[for job in jobs : job.name if job.priority > ${id}]`;

export const createJsonataExpression = (id) => `jobs[priority > ${id}].name`;
