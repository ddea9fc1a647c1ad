"""Record a prover: PN search's tree at every step, a depth-first prover's calls, or memory."""
