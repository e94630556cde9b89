Resources:
  Shop:
    Type: AWS::ECS::Service
    Properties:
      ServiceName: shop
      TaskDefinition: !Ref Task
      DesiredCount: 3
  Task:
    Type: AWS::ECS::TaskDefinition
    Properties:
      Family: shop
      ContainerDefinitions:
        - Name: shop
          Image: shop
          Cpu: 512
          Memory: 1024
          PortMappings: [{ ContainerPort: 8080, HostPort: 80 }]
  Hosts:
    Type: AWS::AutoScaling::AutoScalingGroup
    Properties:
      MinSize: 3
      MaxSize: 3
      LaunchTemplate: { LaunchTemplateId: !Ref Machine }
  Machine:
    Type: AWS::EC2::LaunchTemplate
    Properties:
      LaunchTemplateData: { InstanceType: t3.medium }
