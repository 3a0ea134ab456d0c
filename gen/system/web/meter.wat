;; Counts the steps that resvg takes. Binaryen makes it call `log_execution` at every function and loop, and the
;; host hears of each million, when it may throw. Nothing else can stop WebAssembly from within its own thread.
(module
  (import "meter" "million" (func $million))
  (global $left (mut i32) (i32.const 1000000))
  (func (export "log_execution") (param i32)
    (global.set $left (i32.sub (global.get $left) (i32.const 1)))
    (if (i32.eqz (global.get $left))
      (then (call $report))))
  (func $report
    (global.set $left (i32.const 1000000))
    (call $million)))
