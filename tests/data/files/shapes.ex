# Three examples, dense and sparse.
;
name: {a bar} I: 1 1 0.5
  0 T: 1 - ;
name: "corner" i: 0 2-3 t: 1 ;
;
