import { useMutation, useQuery } from "@tanstack/react-query";
import { engine, queryClient } from "../../../api";

export const MCP_CONFIG = ["mcp-config"];

export function useMcp() {
  const config = useQuery({ queryKey: MCP_CONFIG, queryFn: engine.mcpConfig });
  // Asking starts every server, so it is done once for each state of the file.
  const answers = useQuery({
    queryKey: ["mcp-servers", config.data],
    queryFn: engine.mcpServers,
    enabled: config.data !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
  });
  return { config, answers };
}

export function useEditMcp<Input = void>(edit: (text: string, input: Input) => string) {
  return useMutation({
    scope: { id: "mcp" },
    mutationFn: async (input: Input) => engine.saveMcpConfig(edit(await engine.mcpConfig(), input)),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: MCP_CONFIG }),
  });
}
