// printf's formats, and %A over the program's own records and unions and over the core collections.
type Shape =
    | Circle of radius: float
    | Box of width: int * height: int
    | Nothing

type Order = { Id: int; Shapes: Shape list; Note: string option }

let order = { Id = 7; Shapes = [ Circle 1.5; Box(2, 3); Nothing ]; Note = Some "rush" }

printfn "plain"
printfn "%d %s" 1 "two"
printfn "%5.2f|%-4s|%x|%b|%c|%*d" 3.14159 "ab" 255 true 'c' 4 9L
printfn "%A" order
printfn "%A %A %A" (1, "a") [| 1.0; 2.0 |] (Map [ (1, set [ 'x' ]) ])
printfn "%s" (sprintf "%a and %O" (fun () n -> string (n + 1)) 41 Nothing)
printfn $"{order.Id} %A{order.Note} %03d{5}"

try
    failwithf "bad %A" (Error 3 : Result<unit, int>)
with Failure message ->
    printfn "%s" message
