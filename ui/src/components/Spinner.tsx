import { Loader } from "lucide-react";

export function Spinner() {
  return <Loader className="spinner" />;
}
