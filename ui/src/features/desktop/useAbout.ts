import { useQuery } from "@tanstack/react-query";
import { engine } from "../../api";

export function useAbout() {
  return useQuery({ queryKey: ["about"], queryFn: engine.about });
}
