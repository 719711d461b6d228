// Stands in for a provider's acceptance test, with the standard library alone. As in
// terraform-plugin-testing, the provider has the test's environment and Terraform attaches to it.
package acceptance

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const configuration = `
resource "aws_iam_role" "test" {
  name               = "tf-acc-test"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}
output "arn" { value = aws_iam_role.test.arn }
`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startProvider(t *testing.T) {
	provider := exec.Command(os.Getenv("PROVIDER_BINARY"), "-debug")
	output, err := provider.StdoutPipe()
	check(t, err)
	check(t, provider.Start())
	t.Cleanup(func() { provider.Process.Kill(); provider.Wait() })
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if _, value, found := strings.Cut(lines.Text(), "TF_REATTACH_PROVIDERS="); found {
			t.Setenv("TF_REATTACH_PROVIDERS", strings.Trim(value, "'"))
			return
		}
	}
	t.Fatal("the provider did not say how to attach to it")
}

func TestAccRole(t *testing.T) {
	if os.Getenv("TF_ACC") == "" {
		t.Skip("acceptance tests need TF_ACC")
	}
	startProvider(t)
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, "main.tf"), []byte(configuration), 0o600))
	for _, arguments := range [][]string{{"init"}, {"apply", "-auto-approve", "-no-color"}} {
		terraform := exec.Command(os.Getenv("TF_ACC_TERRAFORM_PATH"), arguments...)
		terraform.Dir = folder
		output, err := terraform.CombinedOutput()
		t.Log(string(output))
		check(t, err)
	}
}
