import { useQuery } from "@tanstack/react-query";
import { engine, type KeptLogin, queryClient } from "../../api";

export const refreshLogins = () => queryClient.invalidateQueries({ queryKey: ["logins"] });

export function useLogins(): KeptLogin[] | undefined {
  return useQuery({ queryKey: ["logins"], queryFn: engine.logins }).data;
}
