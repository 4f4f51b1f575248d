// Runs provider-aws's own controllers for the kinds that a site composes.
// The provider's released main links every AWS service, and takes many times as long to build.
package main

import (
	"flag"
	"log"
	"time"

	acmapi "github.com/crossplane-contrib/provider-aws/apis/acm/v1beta1"
	cloudfrontapi "github.com/crossplane-contrib/provider-aws/apis/cloudfront/v1alpha1"
	route53api "github.com/crossplane-contrib/provider-aws/apis/route53/v1alpha1"
	s3api "github.com/crossplane-contrib/provider-aws/apis/s3/v1beta1"
	configapi "github.com/crossplane-contrib/provider-aws/apis/v1beta1"
	"github.com/crossplane-contrib/provider-aws/pkg/controller/acm"
	"github.com/crossplane-contrib/provider-aws/pkg/controller/cloudfront"
	"github.com/crossplane-contrib/provider-aws/pkg/controller/route53/resourcerecordset"
	"github.com/crossplane-contrib/provider-aws/pkg/controller/s3/bucket"
	"github.com/crossplane-contrib/provider-aws/pkg/features"
	"github.com/crossplane/crossplane-runtime/pkg/controller"
	"github.com/crossplane/crossplane-runtime/pkg/feature"
	"github.com/crossplane/crossplane-runtime/pkg/logging"
	"github.com/crossplane/crossplane-runtime/pkg/ratelimiter"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// The provider's default for --max-reconcile-rate.
const reconcilesPerSecond = 10

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	poll := flag.Duration("poll", time.Minute, "how often each resource is compared with AWS")
	flag.Parse()
	logger := zap.New()
	ctrl.SetLogger(logger)

	manager, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Metrics: server.Options{BindAddress: "0"}})
	must(err)
	kinds := runtime.NewSchemeBuilder(
		acmapi.SchemeBuilder.AddToScheme,
		cloudfrontapi.AddToScheme,
		configapi.SchemeBuilder.AddToScheme,
		route53api.SchemeBuilder.AddToScheme,
		s3api.SchemeBuilder.AddToScheme,
	)
	must(kinds.AddToScheme(manager.GetScheme()))

	options := controller.Options{
		Logger:                  logging.NewLogrLogger(logger),
		PollInterval:            *poll,
		MaxConcurrentReconciles: reconcilesPerSecond,
		GlobalRateLimiter:       ratelimiter.NewGlobal(reconcilesPerSecond),
		Features:                &feature.Flags{},
	}
	options.Features.Enable(features.EnableAlphaManagementPolicies)
	must(acm.Setup(manager, options))
	must(bucket.SetupBucket(manager, options))
	must(cloudfront.Setup(manager, options))
	must(resourcerecordset.SetupResourceRecordSet(manager, options))
	must(manager.Start(ctrl.SetupSignalHandler()))
}
