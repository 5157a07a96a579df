// The package has no types. What is used of it is described in connection.ts.
declare module 'x11';
